// Any free port stands in for the one that is named.
#define tecs_net_bind(port, address) tecs_net_bind(0, address)
