package crawler

// The reasons that the coordinator gives to queue entries. Packages fetch, visit
// and features add their own, and an error status is "http_404" or the like.
const (
	// Skipped.
	outOfScope  = "out_of_scope"
	tooDeep     = "too_deep"
	blockedHost = "blocked_host"
	trap        = "trap"
	tooFar      = "too_far"
	otherType   = "other_type"

	// Forbidden.
	robotsRule = "robots"
	optOut     = "opt_out" // also on a fetched page whose pictures may not be taken

	// Failed.
	robotsUnreachable = "robots_unreachable"
	redirectLoop      = "redirect_loop"
	notImage          = "not_image"
	damagedRecord     = "damaged_record"
	crashes           = "crashes"

	// Junk.
	bullet       = "bullet"
	smallPicture = "small_picture"

	// Fetched.
	needsScript = "needs_script"
	truncated   = "truncated"
)
