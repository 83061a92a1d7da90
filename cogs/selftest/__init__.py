"""The self-test, which tries on live Discord what the tests can only assume."""
