"""What a user does to a campaign. Each action is one transaction and one undo step."""
