import quarry

example = """\
######
#....#
#.##.#
#....#
######"""
level = quarry.learn(example).generate(width=12, height=8, seed=1, rules="walk").map
print(level)  # level.tiles is a NumPy array
