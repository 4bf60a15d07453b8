# How one message bears on another: a proposal and its answer, a change that is
# taken back, and an answer to Rev's own question.

wording {
  proposal = [
    "could", "can we", "should we", "shall we", "how about", "what about", "why not", "why don't we", "let's", "propose",
    "proposal", "proposing", "suggest", "suggestion", "recommend", "thinking of", "thinking about", "^thinking", "considering", "tempted",
    "i'd like to", "i want to", "want to", "i'd go", "i'd use", "i'd rather", "we should", "maybe we", "any objection",
    "ok to", "ok if", "okay if", "mind if", "what if we", "i vote", "option", "might as well", "worth going", "planning to",
    "ok with", "happy with", "can i", "^should", "asking for", "asks for", "asks to", "asking to", "asked for", "wants", "would like", "inclined to", "feel about",
  ]
  accepts = [
    "do it", "do that", "do so", "go for it", "go ahead", "go with that", "go with it", "going with that", "agreed", "agree",
    "approved", "accepted", "sounds good", "sounds right", "sgtm", "lgtm", "fine by me", "fine with me", "works for me",
    "that works", "ship it", "make it so", "let's go", "do this", "good call", "good idea", "^done", "^deal", "^sold",
    "no objection", "signed off", "yes please", "lock it in", "locking it in", "green light", "will do", "make the change",
    "send it", "go on", "ordered", "decided", "confirmed", "we'll take it", "take it", "use that", "use it", "order it",
    "order them", "happy with that", "ok with that", "fine with that", "ok by me", "switching to that", "switch to that", "take that", "go with",
    "going with it", "roll with", "run with", "update it", "change it", "put it in", "let's do", "no problem", "not a problem", "no worries",
    "why not", "no concerns", "no issue", "no complaints", "don't mind", "makes sense", "adopted", "merged", "applied", "actioned", "implemented",
    "proceed", "carry on", "authorised", "authorized", "endorsed", "suits me", "suits us", "good plan", "good shout", "love it", "i'm in",
  ]
  # Alone, these may only mean that it was heard. With more words after them they accept it, unless those put it off.
  assents = [
    "ok", "okay", "k", "kk", "yes", "yep", "yeah", "yea", "ya", "yup", "aye", "sure", "fine", "alright", "all right", "right", "cool",
    "very well", "absolutely", "definitely", "certainly", "of course", "great", "perfect", "excellent", "good", "fair", "true",
  ]
  acknowledges = [
    "thanks", "thank you", "thx", "ty", "cheers", "noted", "got it", "i see", "understood", "interesting", "to know", "point", "question",
    "thought", "spot", "catch",
  ]
  defers = [
    "let me", "lemme", "check", "checking", "look into", "looking into", "a look", "will look", "i'll look", "think about", "ask", "asking",
    "get back", "later", "first", "wait", "let's see", "we'll see", "discuss", "if", "unless", "depends", "pending", "next time",
  ]
  declines = [
    "^no", "nope", "nah", "lol no", "oh no", "ugh no", "um no", "so no", "^pass", "^not", "^don't", "^please don't", "^rather not", "^i'd rather not", "^let's not", "^we can't",
    "^can't", "^cannot", "^won't", "^too", "leave it", "keep it", "not worth", "rejected", "vetoed", "^veto", "hard no", "^negative", "^hold off",
    "him no", "her no", "them no", "no way", "no chance", "no can do", "absolutely not", "definitely not",
    "certainly not", "not a chance", "not happening", "stays as", "^oops", "^whoops", "^my bad", "^my mistake", "^hang on",
    "^hold on", "^wait", "unchanged",
  ]
  retracts = [
    "nvm", "never mind", "nevermind", "scratch that", "strike that", "ignore that", "ignore me", "ignore my last",
    "ignore the above", "disregard", "forget that", "forget it", "belay that", "take that back", "take it back", "actually no",
    "wait no", "no wait", "false alarm", "wrong thread", "wrong channel", "wrong project", "wrong product", "revert",
    "reverted", "reverting", "undo that", "^undo", "cancel that", "withdrawn", "^withdraw", "retract", "retracted", "back out", "backed out", "scrap that", "spoke too soon", "rolled back", "rolling back",
    "^wrong", "is unchanged", "no change after all", "no change here", "is off again", "mixed them up", "mixed up", "as you were",
    "misread", "read the wrong", "looked at the wrong", "looking at the wrong",
  ]
  # Any two of these, of "declines" and of "keeps" take the speaker's last message back: "sorry, that's the other pump".
  regrets = [
    "sorry", "sry", "soz", "apologies", "apology", "oops", "whoops", "doh", "d'oh", "my bad", "my mistake", "my error",
    "mistake", "typo", "actually", "correction", "ignore",
  ]
  misplaces = [
    "that was", "that is the", "that's the", "that's for", "that's with", "that's from", "that's a", "that belongs", "that includes", "those were", "meant for", "i was", "was looking", "was reading",
    "was thinking", "i had", "i read", "the other", "different", "confused", "not this",
  ]
  keeps = [
    "stays", "stay", "staying", "remains", "keep", "keeping", "kept", "sticking with", "stick with", "back to", "back at",
    "back on", "revert", "reverted", "reverting", "after all", "leaving it", "leave it", "unchanged",
    "stands", "still", "as it was", "as is", "as before", "as drawn", "as written", "no change", "nothing has changed", "nothing changed",
  ]

  # "The second one", and "section 3 is correct".
  places = {
    first = 1, "1st" = 1, former = 1, second = 2, "2nd" = 2, latter = 2, third = 3, "3rd" = 3
  }
  section = ["section", "sec", "sect", "chapter", "clause"]
  affirms = ["correct", "right", "holds", "go with", "use", "applies", "stands", "good", "valid", "true", "real"]

  # One more of something that is counted: "a third replica" makes 3 of 2, and "another bolt" adds 1.
  further = {
    another     = 1, "one more" = 1, "an extra" = 1, "an additional" = 1, "a second" = 2, "a 2nd" = 2, "a third" = 3, "a 3rd" = 3
    "a fourth"  = 4, "a 4th" = 4, "a fifth" = 5, "a 5th" = 5, "a sixth" = 6, "a 6th" = 6, "a seventh" = 7, "a 7th" = 7
    "an eighth" = 8, "an 8th" = 8, "a ninth" = 9, "a 9th" = 9, "a tenth" = 10, "a 10th" = 10
  }

  # A change that one word gives. With 0, a row is dropped from a total.
  factors = {
    doubled      = 2, double = 2, doubling = 2, doubles = 2, twice = 2, tripled = 3, triple = 3, tripling = 3, quadrupled = 4
    halved       = 0.5, halve = 0.5, halving = 0.5, "in half" = 0.5, "half the" = 0.5, "half of the" = 0.5, "half as" = 0.5
    dropped      = 0, dropping = 0, removed = 0, removing = 0, deleted = 0, deleting = 0, descoped = 0, ditched = 0, ditching = 0
    axed         = 0, axing = 0, scrapped = 0, "got rid of" = 0, "getting rid of" = 0, "is out" = 0, "is gone" = 0, "is cut" = 0
    "coming off" = 0, "comes off" = 0, "are out" = 0, "are gone" = 0, "taken out" = 0
    "bin the"    = 0, "drop the" = 0, "remove the" = 0, "delete the" = 0, "lose the" = 0, "no longer needed" = 0, "not needed" = 0
  }
}
