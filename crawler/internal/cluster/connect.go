package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// A link is a connection that mends itself, with the server that it embeds, if any.
type link struct {
	*nats.Conn
	server *server.Server
	folder string
}

func connect(a Access, log *slog.Logger) (*link, error) {
	if err := a.check(); err != nil {
		return nil, err
	}
	l := &link{}
	options := []nats.Option{
		nats.Name("bowerbird"), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond),
		nats.PingInterval(2 * time.Second), nats.ReconnectBufSize(-1), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { log.Warn("Lost the connection to the cluster; trying again.") }),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("Connected to the cluster again.") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("The cluster reports: " + err.Error()) }),
	}
	if a.Listen == "" {
		options = append(options, a.clientOptions()...)
	} else {
		own, err := l.embed(a)
		if err != nil {
			l.close()
			return nil, fmt.Errorf("start the cluster's server: %w", err)
		}
		options = append(options, own...)
		log.Info("Workers can join with: bowerbird worker --cluster " + l.server.ClientURL())
	}
	var err error
	if l.Conn, err = nats.Connect(a.URL, options...); err != nil {
		l.close()
		return nil, fmt.Errorf("connect to the cluster (is `nats-server -js` running there, with these credentials?): %w", err)
	}
	return l, nil
}

// embed starts a server, and returns the options with which this process connects to it.
func (l *link) embed(a Access) (client []nats.Option, err error) {
	o, err := a.serverOptions()
	if err != nil {
		return nil, err
	}
	if l.folder, err = os.MkdirTemp("", "bowerbird-cluster-"); err != nil {
		return nil, err
	}
	o.StoreDir = l.folder
	if l.server, err = server.NewServer(o); err != nil {
		return nil, err
	}
	l.server.Start()
	if !l.server.ReadyForConnections(30 * time.Second) {
		return nil, errors.New("it did not become ready")
	}
	return []nats.Option{nats.InProcessServer(l.server), nats.UserInfo(o.Username, o.Password), nats.Token(o.Authorization)}, nil
}

// broken returns an error once the client has stopped mending the connection,
// as it does when its credentials are refused twice.
func (l *link) broken() error {
	if !l.IsClosed() {
		return nil
	}
	return fmt.Errorf("the cluster has closed the connection for good; check the credentials and start again: %w",
		cmp.Or(l.LastError(), nats.ErrConnectionClosed))
}

func (l *link) close() {
	if l.Conn != nil {
		l.Close()
	}
	if l.server != nil {
		l.server.Shutdown()
		l.server.WaitForShutdown()
	}
	_ = os.RemoveAll(l.folder) // scratch space, in the system's temporary folder
}
