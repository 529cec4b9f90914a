"""Reading the public web, in a tab that has none of the person's cookies."""
