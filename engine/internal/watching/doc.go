package watching

// A change is logged in one transaction with its message and with the job that marks the cards,
// so a crash cannot lose it. If that job is given up, the cards are marked stale all the same.
