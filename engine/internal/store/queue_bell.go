package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/riverqueue/river/riverdriver"
)

// A bell tells River of this process's new jobs as soon as they are committed. River's own listener for
// SQLite looks in a table every 50 ms, and a mention would wait for it at each of its jobs. One process works
// a SQLite queue, and another's jobs are found at the next poll.
type bell chan string

// ring drops a lane's name if many are waiting, since the workers are then busy and will look again.
func (b bell) ring(lane string) {
	select {
	case b <- lane:
	default:
	}
}

// A belledDriver listens to a bell in place of the database.
type belledDriver struct {
	riverdriver.Driver[*sql.Tx]

	bell bell
}

func (belledDriver) SupportsListenNotify() bool { return false }

func (d belledDriver) GetListener(params *riverdriver.GetListenenerParams) riverdriver.Listener {
	return bellListener{d.Driver.GetListener(params), d.bell}
}

type bellListener struct {
	riverdriver.Listener

	bell bell
}

// WaitForNotification gives the notice that River's clients in every language send for an insert.
func (l bellListener) WaitForNotification(ctx context.Context) (*riverdriver.Notification, error) {
	select {
	case lane := <-l.bell:
		payload, err := json.Marshal(map[string]string{"queue": lane})
		return &riverdriver.Notification{Topic: "river_insert", Payload: string(payload)}, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
