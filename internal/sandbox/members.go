package sandbox

import "context"

// joinMember joins a running member to the hub, whose operator is running, and starts its agent with w.startRole.
// number counts from 1.
func (w *World) joinMember(_ context.Context, _ *Cluster, _ int) error {
	return nil
}
