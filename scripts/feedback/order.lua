-- Higher or lower: whether the answer's tile in each place sorts later or earlier.

---@type polydle.FeedbackScript
return {
  names = { G = "right", Y = "go later", ["."] = "go earlier" },
  help = [[
    Each tile is compared with the answer's tile in the same place. It says whether that one comes
    later in the alphabet or earlier, and nothing about the other places.
  ]],
  compare = function(guess, answer)
    return answer > guess and "Y" or "."
  end,
}
