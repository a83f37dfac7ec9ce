-- Plays any word that could solve any open board. The same puzzle always gets the same moves.

local function any(list)
  return list[math.random(#list)]
end

---@type polydle.Bot
return {
  guess = function(game)
    return any(any(game.open).candidates)
  end,
}
