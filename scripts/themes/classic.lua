-- The familiar green, yellow and gray.
-- Every other theme starts from these values, so it need only give what it changes.

-- stylua: ignore
---@type polydle.Theme
return {
  style = "tiles",

  green = { name = "green", fill = "#2f9449", ink = "#ffffff", square = "🟩", brackets = "[]", sign = "#" },
  yellow = { name = "yellow", fill = "#e3bc3f", ink = "#1c1a12", square = "🟨", brackets = "()", sign = "?" },
  gray = { name = "gray", fill = "#41454d", ink = "#e6e8eb", square = "⬛", brackets = "  ", sign = "." },
  untried = { name = "light gray", fill = "#aeb3bb", ink = "#15171c", sign = "_" },

  text = { dim = "#80868f", accent = "#4a90d9", good = "#45a85c", bad = "#e5594f" },
}
