package dialogue

// Waiting reports whether a page is waiting for the player.
func (s *Service) Waiting() bool { return s.state.wait.active }
