"""Decides whether a function, a text or an answer is right. If it is not, shows what happened."""
