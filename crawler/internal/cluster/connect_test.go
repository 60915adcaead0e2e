package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"
)

func TestOnlyLoopbackGoesWithoutCredentials(t *testing.T) {
	for a, ok := range map[Access]bool{
		{URL: "nats://127.0.0.1:4222"}: true, {URL: "localhost:4222"}: true, {Listen: "[::1]:4222"}: true,
		{URL: "nats://a.example"}: false, {URL: "nats://127.0.0.1, nats://a.example"}: false,
		{Listen: ":4222"}: false, {Listen: "0.0.0.0:4222", CertFile: "c", KeyFile: "k"}: false,
		{URL: "nats://u:secret@a.example"}: true, {URL: "tls://a.example", CredentialsFile: "f"}: true, {Listen: ":4222", Token: "t"}: true,
		{Listen: "localhost:1", CAFile: "ca"}: false,
		{URL: "http://u:secret@127.0.0.1"}:    false, {URL: "localhost", Listen: "localhost:1"}: false,
	} {
		if err := a.check(); (err == nil) != ok || err != nil && strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v: %v", a, err)
		}
	}
}

func write(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

func connects(a Access) bool {
	l, err := connect(a, slog.New(slog.DiscardHandler))
	if err == nil {
		l.close()
	}
	return err == nil
}

func TestEmbeddedServerWithTLSAndAToken(t *testing.T) {
	t.Parallel()
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	cert := write(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
	key := write(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}))

	address := freeAddress(t)
	coordinator(t, Access{Listen: address, Token: "right", CertFile: cert, KeyFile: key})
	for a, want := range map[Access]bool{
		{URL: address, Token: "right", CAFile: cert}: true,
		{URL: address, Token: "wrong", CAFile: cert}: false,
		{URL: address, Token: "right"}:               false,
		{Listen: address}:                            false, // the port is taken
	} {
		if connects(a) != want {
			t.Errorf("%+v connects: %v", a, !want)
		}
	}
}

func checked[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestCredentialsFile(t *testing.T) {
	t.Parallel()
	operator, system := checked(nkeys.CreateOperator()), checked(nkeys.CreateAccount())
	account, user := checked(nkeys.CreateAccount()), checked(nkeys.CreateUser())
	id := func(pair nkeys.KeyPair) string { return checked(pair.PublicKey()) }
	claims := jwt.NewAccountClaims(id(account))
	claims.Limits.MemoryStorage, claims.Limits.DiskStorage = jwt.NoLimit, jwt.NoLimit
	config := fmt.Sprintf("operator: %q\nsystem_account: %q\nresolver: MEMORY\nresolver_preload: {\n%[2]q: %q\n%q: %q\n}\n",
		checked(jwt.NewOperatorClaims(id(operator)).Encode(operator)),
		id(system), checked(jwt.NewAccountClaims(id(system)).Encode(operator)), id(account), checked(claims.Encode(operator)))

	a := startNATS(t, "-js", "-c", write(t, []byte(config))).access()
	if connects(a) {
		t.Error("connected without credentials")
	}
	a.CredentialsFile = write(t, checked(jwt.FormatUserConfig(checked(jwt.NewUserClaims(id(user)).Encode(account)), checked(user.Seed()))))
	r, _ := coordinator(t, a)
	startWorker(t, a)
	held := newHeldSite(t)
	held.open()
	if got := visitLater(t.Context(), r, job(held.url))(); got.Page == nil {
		t.Errorf("result = %+v", got)
	}
}

func TestRevokedCredentialsEndBothSides(t *testing.T) {
	t.Parallel()
	server := startNATS(t, "-js", "--auth", "old")
	a := server.access()
	a.Token = "old"
	r, book := coordinator(t, a)
	w := startWorker(t, a)
	eventually(t, "the worker joins", func() bool { return book.has("has joined") })
	server.kill()
	server.args[len(server.args)-1] = "new"
	server.start()

	_, visitErr := r.Visit(t.Context(), job(newHeldSite(t).url))
	for side, err := range map[string]error{"crawl": visitErr, "worker": w.ended()} {
		if err == nil || !strings.Contains(err.Error(), "check the credentials") {
			t.Errorf("the %s ended with %v", side, err)
		}
	}
}
