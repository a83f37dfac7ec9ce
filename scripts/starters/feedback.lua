-- What a guess is told, in place of Wordle's colours. Every key may be left out.
--
--   polydle play --feedback NAME

local VOWELS = { a = true, e = true, i = true, o = true, u = true }

---@type polydle.FeedbackScript
return {
  -- Called for each two tiles that differ, at one place of the guess and the answer. Equal tiles
  -- are green. Without it, tiles are coloured as in Wordle.
  compare = function(guess, answer)
    return VOWELS[guess] == VOWELS[answer] and "Y" or "."
  end,

  -- Called for each row of colours that does not win. Returns what the player is told.
  show = function(colors)
    return colors
  end,

  -- True if `show` moves the marks, so that they no longer belong to the tiles.
  pegs = false,

  names = { G = "right", Y = "the same kind", ["."] = "the other kind" },
  help = "A wrong letter says whether the right one is of its kind: vowel or consonant.",
}
