package server

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

func peer(r *http.Request) netip.Addr {
	address, _ := netip.ParseAddrPort(r.RemoteAddr) // net/http wrote it
	return address.Addr().Unmap()
}

func (s *server) trusts(proxy netip.Addr) bool {
	return slices.ContainsFunc(s.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(proxy) })
}

// address returns what a client's limits are kept under. X-Forwarded-For is
// believed from the right, and only for as long as trusted proxies wrote it.
func (s *server) address(r *http.Request) string {
	if forwarded, _ := s.cluster.forwardedFor(r); forwarded != "" {
		return forwarded
	}
	client := peer(r)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for i := len(hops) - 1; i >= 0 && s.trusts(client); i-- {
		hop, err := netip.ParseAddr(strings.TrimSpace(hops[i]))
		if err != nil {
			break
		}
		client = hop.Unmap()
	}
	if client.Is6() { // one household has a whole /64
		return netip.PrefixFrom(client.WithZone(""), 64).Masked().String()
	}
	return client.String()
}

// secure reports whether the client reaches the server over HTTPS.
func (s *server) secure(r *http.Request) bool {
	return r.TLS != nil || s.PublicURL != nil && s.PublicURL.Scheme == "https" ||
		s.trusts(peer(r)) && r.Header.Get("X-Forwarded-Proto") == "https"
}

// baseURL is where links for other people should point.
func (s *server) baseURL(r *http.Request) string {
	switch {
	case s.PublicURL != nil:
		return s.PublicURL.String()
	case s.secure(r):
		return "https://" + r.Host
	case isLocalHost(r.Host):
		if lan := LANURLs(s.Listener.Addr()); len(lan) > 0 {
			return lan[0]
		}
	}
	return "http://" + r.Host
}

func isLocalHost(hostPort string) bool {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		host = strings.Trim(hostPort, "[]")
	}
	ip, _ := netip.ParseAddr(host)
	return host == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}

// LANURLs returns where other devices on the network can reach a listener, the likeliest first.
func LANURLs(listener net.Addr) []string {
	bound, err := netip.ParseAddrPort(listener.String())
	if err != nil || bound.Addr().IsLoopback() {
		return nil
	}
	ips := []netip.Addr{bound.Addr()}
	if bound.Addr().IsUnspecified() {
		ips = ownAddresses()
	}
	urls := make([]string, len(ips))
	for i, ip := range ips {
		urls[i] = "http://" + net.JoinHostPort(ip.String(), strconv.Itoa(int(bound.Port())))
	}
	return urls
}

// virtualInterfaces begin the names of networks that only this machine's containers and guests are on.
var virtualInterfaces = []string{"docker", "br-", "veth", "vEthernet", "virbr", "vmnet", "vboxnet", "bridge", "lxc", "cni"}

func ownAddresses() []netip.Addr {
	var private, other []netip.Addr
	interfaces, _ := net.Interfaces() // without them there is no LAN address to offer
	for _, card := range interfaces {
		virtual := slices.ContainsFunc(virtualInterfaces, func(name string) bool { return strings.HasPrefix(card.Name, name) })
		if virtual || card.Flags&net.FlagUp == 0 {
			continue
		}
		addresses, _ := card.Addrs()
		for _, address := range addresses {
			prefix, _ := netip.ParsePrefix(address.String())
			switch ip := prefix.Addr(); {
			case !ip.Is4() || ip.IsLoopback():
			case ip.IsPrivate() && card.Flags&net.FlagPointToPoint == 0: // a VPN is seldom the way to a phone
				private = append(private, ip)
			default:
				other = append(other, ip)
			}
		}
	}
	return append(private, other...)
}
