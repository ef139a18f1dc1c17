"""The default writer: its vocabulary, its view of a piece, the network and its weights."""
