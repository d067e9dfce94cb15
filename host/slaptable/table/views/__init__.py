"""What each viewer sees. Building a view changes nothing and reads nothing from the store."""
