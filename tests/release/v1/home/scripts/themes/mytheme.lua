-- A theme gives only what it changes; the rest comes from `classic`.
-- `polydle check` on this file finds its mistakes, and `:theme` in a game puts it on.

---@type polydle.Theme
return {
  -- `fill` is the tile, `ink` the letter on it, and `square` stands for it in share text.
  green = { name = "teal", fill = "#12897f", ink = "#ffffff", square = "🟩" },
  yellow = { name = "peach", fill = "#f5b88a", ink = "#2b1a0c", square = "🟨" },

  -- Optional. Return nothing to leave a tile as it is.
  tile = function(tile)
    if tile.solved then return { fill = "#6b5bd2" } end
  end,

  -- Optional. Return nothing to leave a message as it is.
  message = function(message)
    if message.event == "won" then return "Splendid! " .. message.text end
  end,
}
