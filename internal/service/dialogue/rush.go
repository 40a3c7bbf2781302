package dialogue

// IsRushed reports whether the appearing text is to show at once, for a press or for fast-forward.
func (s *Service) IsRushed() bool { return s.state.reveal.rushed || s.FastForward() }
