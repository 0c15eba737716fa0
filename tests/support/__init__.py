"""Code that the tests share: oracles, makers of wrong answers, and ways to drive a notebook."""
