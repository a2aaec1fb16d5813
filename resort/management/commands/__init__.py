"""One module for each `resort` command. A command reads its options, calls an action and prints."""
