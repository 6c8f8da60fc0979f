package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strings"
)

type listenAddress struct {
	Addr string `env:"SPIDERRACE_ADDR" placeholder:"ADDR" help:"Where the server listens. Default: :8080, or the port in PORT."`
}

func (l listenAddress) address() string {
	return cmp.Or(strings.TrimSpace(l.Addr), strings.TrimSpace(os.Getenv("PORT")), "8080")
}

// withPort takes a bare number for a port on every interface.
func withPort(address string) string {
	if strings.Trim(address, "0123456789") == "" {
		return ":" + address
	}
	return address
}

func listen(ctx context.Context, flag, address string) (net.Listener, error) {
	// The server pings quiet sockets itself, so TCP need not.
	listener, err := (&net.ListenConfig{KeepAlive: -1}).Listen(ctx, "tcp", withPort(address))
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s (%w): choose another address with %s", withPort(address), failed.Err, flag)
	}
	return listener, err
}

// localURL is where this machine reaches a server that listens on address.
func localURL(address string) string {
	host, port, _ := net.SplitHostPort(withPort(address)) // a bad one fails when it is used
	if ip, _ := netip.ParseAddr(host); host == "" || ip.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, port)
}

// parseOrigin reads a scheme and a host. It returns nil for a flag that is not set.
func parseOrigin(flag, typed string) (*url.URL, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return nil, nil
	}
	u, err := url.Parse(strings.ToLower(strings.TrimRight(typed, "/")))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.String() != u.Scheme+"://"+u.Host {
		return nil, fmt.Errorf("%s must look like https://spider.example.org or http://host:8080, with no path", flag)
	}
	// Browsers leave the default port out of an origin.
	u.Host = strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	return u, nil
}

func parseProxies(typed []string) ([]netip.Prefix, error) {
	var proxies []netip.Prefix
	for word := range strings.FieldsSeq(strings.Join(typed, " ")) {
		prefix, err := netip.ParsePrefix(word)
		if ip, notIP := netip.ParseAddr(word); notIP == nil {
			prefix, err = ip.Prefix(ip.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxies: %q is not an address or a range such as 10.0.0.0/8", word)
		}
		proxies = append(proxies, prefix)
	}
	return proxies, nil
}
