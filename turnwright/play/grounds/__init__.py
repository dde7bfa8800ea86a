"""What a draft is made from: the resolver's input, the ways to post, and what the service adds to it."""
