-- Jotto's count: how many tiles the guess and the answer have in common.

---@type polydle.FeedbackScript
return {
  pegs = true,
  names = { Y = "in common", ["."] = "no match" },
  help = [[
    The pegs beside a guess count the tiles that it has in common with the answer, in place or not.
    They do not say which tiles those are. An anagram earns every peg, but does not win.
  ]],
  show = function(colors)
    local _, common = colors:gsub("[GY]", "")
    return ("Y"):rep(common) .. ("."):rep(#colors - common)
  end,
}
