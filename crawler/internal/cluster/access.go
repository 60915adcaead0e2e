package cluster

import (
	"errors"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// Access says how to reach a NATS server, or where to run one.
type Access struct {
	URL    string // nats://HOST:PORT, perhaps with USER:PASSWORD@; several with commas between
	Listen string // HOST:PORT, to embed a server instead

	Token                     string
	CredentialsFile           string
	CAFile, CertFile, KeyFile string
}

var errNoCredentials = errors.New("any address but loopback requires credentials: put USER:PASSWORD@ before the host, " +
	"set BOWERBIRD_CLUSTER_TOKEN or, for a server of your own, give --cluster-creds")

// parseAddress never repeats the address in an error, since it may hold a password.
func parseAddress(address string) (*url.URL, error) {
	address = strings.TrimSpace(address)
	if !strings.Contains(address, "://") {
		address = "nats://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "nats" && u.Scheme != "tls" {
		return nil, errors.New("the cluster's address is not of the form nats://HOST:PORT")
	}
	return u, nil
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// check refuses to join or run an open cluster, whose jobs and results anyone could forge.
func (a Access) check() error {
	if a.URL != "" && a.Listen != "" {
		return errors.New("either join a cluster or listen for one, not both")
	}
	if (a.CertFile == "") != (a.KeyFile == "") {
		return errors.New("a certificate and its key go together")
	}
	if a.Listen != "" && a.CredentialsFile != "" {
		return errors.New("the embedded server takes a password or a token; a credentials file needs a server of your own")
	}
	if a.Listen != "" && a.CAFile != "" && a.CertFile == "" {
		return errors.New("the embedded server checks workers' certificates only if it has its own: give --cluster-cert and --cluster-key too")
	}
	// A certificate identifies a client, but a server only if it asks clients for theirs.
	identified := a.Token != "" || a.CredentialsFile != "" || a.CertFile != "" && (a.Listen == "" || a.CAFile != "")
	for address := range strings.SplitSeq(a.URL+a.Listen, ",") {
		u, err := parseAddress(address)
		if err != nil {
			return err
		}
		if !identified && u.User.Username() == "" && !isLoopback(u.Hostname()) {
			return errNoCredentials
		}
	}
	return nil
}

func (a Access) clientOptions() (options []nats.Option) {
	if a.Token != "" {
		options = append(options, nats.Token(a.Token))
	}
	if a.CredentialsFile != "" {
		options = append(options, nats.UserCredentials(a.CredentialsFile))
	}
	if a.CAFile != "" {
		options = append(options, nats.RootCAs(a.CAFile))
	}
	if a.CertFile != "" {
		options = append(options, nats.ClientCert(a.CertFile, a.KeyFile))
	}
	return options
}

func (a Access) serverOptions() (*server.Options, error) {
	u, err := parseAddress(a.Listen)
	if err != nil {
		return nil, err
	}
	o := &server.Options{Host: u.Hostname(), JetStream: true, NoSigs: true, NoLog: true, Authorization: a.Token}
	if o.Port, err = probePort(u); err != nil {
		return nil, err
	}
	if password, has := u.User.Password(); has {
		o.Username, o.Password, o.Authorization = u.User.Username(), password, ""
	} else if u.User != nil {
		o.Authorization = u.User.Username() // as in a NATS URL
	}
	if a.CertFile != "" {
		o.TLSVerify, o.TLSTimeout = a.CAFile != "", 10
		o.TLSConfig, err = server.GenTLSConfig(&server.TLSConfigOpts{CertFile: a.CertFile, KeyFile: a.KeyFile, CaFile: a.CAFile, Verify: o.TLSVerify})
	}
	return o, err
}

// probePort listens for a moment, since the server would not say why it cannot. For port 0 it returns a free one.
func probePort(u *url.URL) (int, error) {
	if _, err := strconv.Atoi(u.Port()); err != nil {
		return 0, errors.New("its address has no port; use HOST:PORT")
	}
	probe, err := net.Listen("tcp", u.Host)
	if err != nil {
		return 0, err
	}
	return probe.Addr().(*net.TCPAddr).Port, probe.Close()
}
