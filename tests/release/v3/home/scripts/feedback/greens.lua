return { show = function(colors) return (colors:gsub("Y", ".")) end }
