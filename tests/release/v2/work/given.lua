---@type polydle.Bot
return {
  setup = function(rules, game)
    local opener = polydle.data:match("%a+")
    local second = {}
    for colors, group in pairs(game.answers:groups(opener)) do
      local likeliest = group[math.min(polydle.params.pick, #group)]
      for _, word in ipairs(group) do
        if group:weight(word) > group:weight(likeliest) then likeliest = word end
      end
      assert(#game:after(opener, colors).candidates == (colors == "GGGGG" and 0 or #group))
      second[colors] = likeliest
    end
    return { opener = opener, second = second }
  end,

  guess = function(game)
    if game.turn == 1 then return game.setup.opener end
    if game.turn == 2 then return game.setup.second[game.open[1].rows[1].colors] end
    return game.open[1].candidates:rank({ top = 1, pool = game.candidates })[1].word
  end,
}
