"""A page's HTML becomes posts, or the reason why it has none. Nothing here makes a request."""
