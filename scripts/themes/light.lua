-- Softer tiles and darker text, for a terminal with a light background.

---@type polydle.Theme
return {
  green = { fill = "#3d8f4f", ink = "#ffffff" },
  yellow = { fill = "#f2cd55", ink = "#2b2508" },
  gray = { fill = "#70757d", ink = "#ffffff", square = "⬜" },
  untried = { fill = "#d8dbe0", ink = "#1c1e22" },

  text = { dim = "#70757d", accent = "#1f63b5", good = "#26733a", bad = "#c22f26" },
}
