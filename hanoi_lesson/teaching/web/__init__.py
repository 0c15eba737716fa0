"""The lesson as a static website, in which Python runs in the browser."""
