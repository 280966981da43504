package web

import (
	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/rules/walk"
)

// games serves the routes that keep something besides the server's own caches.
type games struct {
	*Server
	fields cache[*walk.Field]
	worlds cache[*api.Endless]
}

// routeGames adds the routes by which a map is played.
func (s *Server) routeGames() {
	g := &games{Server: s}
	route(s, "level", s.level)
	route(s, "course", s.course)
	route(s, "prove", s.prove)
	route(s, "ground", g.ground)
	route(s, "stroll", g.stroll)
	route(s, "chase", s.chase)
	route(s, "chunk", g.chunk)
}
