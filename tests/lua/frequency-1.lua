-- Plays the candidate whose letters are commonest among a board's candidates. It is all Lua:
-- a model for a bot with a measure of its own.

---@param game polydle.Game
local function easiest_board(game)
  local easiest = game.open[1]
  for _, board in ipairs(game.open) do
    if #board.candidates < #easiest.candidates then easiest = board end
  end
  return easiest
end

-- What a word can reveal: each letter in its place, and each letter once wherever it stands.
local function clues(tiles)
  local list, seen = {}, {}
  for place, tile in ipairs(tiles) do
    list[#list + 1] = tile .. " " .. place
    if not seen[tile] then list[#list + 1] = tile end
    seen[tile] = true
  end
  return list
end

---@type polydle.Bot
return {
  guess = function(game)
    local candidates = easiest_board(game).candidates
    local clues_of, counts = {}, {}
    for i, word in ipairs(candidates) do
      clues_of[i] = clues(game:tiles(word))
      for _, clue in ipairs(clues_of[i]) do
        counts[clue] = (counts[clue] or 0) + 1
      end
    end

    local best, most = 1, 0
    for i, list in ipairs(clues_of) do
      local total = 0
      for _, clue in ipairs(list) do
        total = total + counts[clue]
      end
      if total > most then
        best, most = i, total
      end
    end
    return candidates[best]
  end,
}
