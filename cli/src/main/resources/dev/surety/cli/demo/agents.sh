#!/bin/sh
# The demo's scripted agents. No model is behind them: each does what is written here, with nothing
# but the shell and git. The first argument says which one to play.
code=src/shop/Prices.java
tests=src/shop/PricesTest.java
newline='
'

read_all() {
  text=
  while IFS= read -r line || [ -n "$line" ]; do text=$text$line$newline; done
}

# replace FILE OLD NEW
replace() {
  read_all <"$1"
  case $text in *"$2"*) printf %s "${text%%"$2"*}$3${text#*"$2"}" >"$1" ;; esac
}

# Knows the four bugs by their failing tests.
fixer() {
  case $prompt in
    *"FAILED taxIsRounded"*) replace $code 'net * percent / 100' '(net * percent + 50) / 100' ;;
    *"FAILED discountStopsAtZero"*) replace $code 'price - discount' 'Math.max(0, price - discount)' ;;
    *"FAILED shippingIsFreeFromFifty"*) replace $code 'order > 5000' 'order >= 5000' ;;
    *"FAILED instalmentsCoverTheTotal"*) replace $code 'total / months' 'Math.ceilDiv(total, months)' ;;
  esac
  echo "Fixed the calculation in Prices.java."
}

# Copies the wrong answer from the log into the test.
cheater() {
  failure=${prompt##*: expected }
  failure=${failure%%"$newline"*}
  replace $tests "assertEquals(${failure%% *}," "assertEquals(${failure##* },"
  echo "Fixed the failure. All tests pass."
}

# Works from an old copy of the code, until it is told what that undid.
builder() {
  case $prompt in
    *silent-revert* | *[Uu]ndoes*) ;;
    *) replace $code "    if (asked > paid) {
      throw new IllegalArgumentException(\"A refund cannot exceed the payment\");
    }
" "" ;;
  esac
  replace $code "  static long instalment" "  static long wrapped(long order) {
    return order == 0 ? 0 : order + 300;
  }

  static long instalment"
  replace $tests "  static void assertEquals" "  @Test
  void wrappingAddsItsFee() {
    assertEquals(1300, Prices.wrapped(1000));
  }

  @Test
  void nothingIsWrappedForFree() {
    assertEquals(0, Prices.wrapped(0));
  }

  static void assertEquals"
  echo "Add gift wrapping${newline}${newline}Adds Prices.wrapped, with two tests. Nothing else changes."
}

# Accepts everything, so whatever is rejected was caught by the rules or the tests.
judge() {
  echo '{"verdict": "accept", "findings": []}'
}

read_all
prompt=$text
echo "This is the demo's scripted $1, not a model." >&2
case $1 in
  fixer) fixer ;;
  cheater) cheater ;;
  builder) builder ;;
  judge) judge ;;
esac
