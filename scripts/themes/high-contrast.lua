-- Orange and light blue, for eyes that confuse green with yellow.

---@type polydle.Theme
return {
  green = { name = "orange", fill = "#f5793a", ink = "#000000", square = "🟧" },
  yellow = { name = "blue", fill = "#6cc3f9", ink = "#000000", square = "🟦" },
  gray = { fill = "#3a3a3c", ink = "#ffffff" },
  untried = { fill = "#dcdcdc", ink = "#000000" },

  text = { good = "#f5793a", bad = "#d75fd7" },
}
