-- What a player should do next. client/quest.main.lua draws it.

--- `text` is from tr.later, so each client puts it into its own language. `target` is the entity to point at.
world.extend("player", "set_goal", function(player, text, target)
  player.goal = text and { text = text, target = target }
end)
