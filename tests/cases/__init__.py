"""Tables of cases, which several tests and the tools read."""
