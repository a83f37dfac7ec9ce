-- Mastermind's pegs: how many tiles are in place, and how many more are in the answer.

---@type polydle.FeedbackScript
return {
  pegs = true,
  names = { G = "in place", Y = "out of place", ["."] = "no match" },
  help = [[
    The pegs beside a guess count its tiles: how many are in the right place, and how many more are
    in the answer in another place. They do not say which tiles those are. Each tile of the answer
    earns one peg at most.
  ]],
  show = function(colors)
    local _, greens = colors:gsub("G", "")
    local _, yellows = colors:gsub("Y", "")
    return ("G"):rep(greens) .. ("Y"):rep(yellows) .. ("."):rep(#colors - greens - yellows)
  end,
}
