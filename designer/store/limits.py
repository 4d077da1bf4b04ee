"""The largest days and sums that a campaign's file may hold."""

MAX_DAY = 9_999_999
#: The most that one entry may move either way, in hundredths: a million million.
MAX_AMOUNT = 10**14
