def assert_says(verdict, words):
    """The words are parted by "|". Those after a "!" must be absent."""
    wanted, _, unwanted = words.partition("!")
    assert all(part in str(verdict) for part in wanted.split("|")), str(verdict)
    assert not any(part in str(verdict) for part in unwanted.split("|") if part), str(verdict)
