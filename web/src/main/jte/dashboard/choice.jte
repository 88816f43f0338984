@import dev.surety.web.Route
@import dev.surety.web.Words
@import java.util.List
@import java.util.stream.Stream
@param Route route
@param String label
@param String name
@param List<String> values
<label>${label} <select name="${name}">
  <option value="">any</option>
  @for(var value : Stream.concat(values.stream(), Stream.of(route.value(name))).filter(each -> !each.isEmpty()).distinct().toList())
    <option value="${value}" selected="${value.equals(route.value(name))}">${Words.of(value)}</option>
  @endfor
</select></label>
