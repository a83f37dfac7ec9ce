-- A flower bed, which shows what the two hooks can do.

local BLOOM = { "#e4577e", "#ec7f4f", "#e0a52f", "#4fae8a", "#5a8fe0", "#a571d9" }
local CHEERS = { "In bloom!", "Another one opens.", "The bees have noticed.", "Green fingers!" }

---@type polydle.Theme
return {
  green = { fill = "#2f8f5b" },
  yellow = { fill = "#f4c95d" },
  gray = { name = "brown", fill = "#4d3d33", ink = "#dccbbb", square = "🟫" },
  untried = { name = "sand", fill = "#c9c3ad" },

  text = { accent = "#d6608a" },

  -- A solved word bursts into flower, in a different order on each board.
  tile = function(tile)
    if tile.solved then
      return { fill = BLOOM[(tile.board + tile.position) % #BLOOM + 1], ink = "#ffffff" }
    end
  end,

  message = function(message)
    if message.event == "start" then
      return "The beds are dug. " .. message.text
    elseif message.event == "solved" then
      return CHEERS[(message.solved - 1) % #CHEERS + 1] .. " " .. message.text
    elseif message.event == "won" then
      return message.text .. " " .. string.rep("✿", math.min(message.guesses_left + 1, 8))
    elseif message.event == "lost" then
      return message.text .. " There is always next spring."
    end
  end,
}
