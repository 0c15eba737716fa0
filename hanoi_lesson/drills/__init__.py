"""Questions that are made from templates, and replies to the wrong ideas behind an answer."""
