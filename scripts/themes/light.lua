-- Softer tiles and darker text, for a terminal with a light background.

---@type polydle.Theme
return {
  green = { fill = "#1f8a45", ink = "#ffffff" },
  yellow = { fill = "#f7cf45", ink = "#2b2508" },
  gray = { fill = "#a9aeb6", ink = "#1c1e22", square = "⬜" },
  untried = { fill = "#e4e6ea", ink = "#1c1e22" },

  text = { dim = "#7c828b", accent = "#1f63b5", good = "#26733a", bad = "#c22f26" },
}
