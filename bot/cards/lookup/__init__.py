"""Any rule by name, for `/help`. Its words are made from the rows and the numbers that the rules themselves read."""
