package dev.surety.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TicketLineTest {
  @Test
  void readsTheLineAsPeopleWriteIt() {
    var description =
        "Ticket: shop-1\n- **Ticket**: `shop-2.1`.\nticket:[shop-3](https://example.org/a,b), shop-4 (the second half)\n";

    assertThat(TicketLine.idsIn(description))
        .containsExactly("shop-1", "shop-2.1", "shop-3", "shop-4");
  }

  @Test
  void aLooseSpellingFindsItsOneTicket() {
    var known = List.of("shop-a1", "shop-a1", "shop-41", "shop-b2", "web-b2");

    assertThat(
            Stream.of("SHOP-A1", "#shop-a1", "a1", "#41", "b2")
                .map(id -> TicketLine.meant(id, known)))
        .containsExactly("shop-a1", "shop-a1", "shop-a1", "#41", "b2");
  }

  @Test
  void proseAndTemplatesNameNoTicket() {
    assertThat(
            TicketLine.idsIn(
                "This closes the ticket: shop-1\nTicket: <id>\nTicket: N/A\nTicket:\nshop-2\n<!--\nTicket: shop-3\n-->"))
        .isEmpty();
  }
}
