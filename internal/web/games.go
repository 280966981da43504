package web

// routeGames adds the routes by which a map is played.
func (s *Server) routeGames() {
	route(s, "level", s.level)
	route(s, "chase", s.chase)
}
