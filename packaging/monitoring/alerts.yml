# SPDX-License-Identifier: GPL-2.0
# Prometheus rules. Hosts of one "job" are taken to be sisters on one fabric.
groups:
  - name: ib_linkmon
    rules:
      # Every port, with its switch where that is known. Those without one form one group a job.
      - record: port:ib_linkmon_switch:info
        expr: >
          max by (job, instance, device, port, peer, peer_guid) (ib_linkmon_peer_info)
          or on (job, instance, device, port) group by (job, instance, device, port) (ib_linkmon_losses_total)

      - record: port:ib_linkmon_falling:info
        expr: port:ib_linkmon_switch:info and on (job, instance, device, port) increase(ib_linkmon_losses_total[5m]) > 0

      - record: switch:ib_linkmon_hosts:count
        expr: count by (job, peer, peer_guid) (group without (device, port) (port:ib_linkmon_switch:info))

      # The ports in an event. They enter by falling together, and stay until they have recovered, so
      # this rule reads its own last result. Dead links that gather over weeks are no event.
      - record: port:ib_linkmon_struck:info
        expr: >
          (
            port:ib_linkmon_falling:info
            and on (job, peer, peer_guid) (
              count by (job, peer, peer_guid) (group without (device, port) (port:ib_linkmon_falling:info))
              >= (
                clamp_min(switch:ib_linkmon_hosts:count{peer_guid!=""} / 2, 3)
                or clamp_min(switch:ib_linkmon_hosts:count{peer_guid=""} / 200, 4)
              )
            )
          ) or (
            port:ib_linkmon_struck:info
            and on (job, peer, peer_guid) switch:ib_linkmon_hosts_struck:count >= 3
            and on (job, instance, device, port) (
              ib_linkmon_finding{code=~"link_down|flapping|no_subnet_manager"}
              or increase(ib_linkmon_losses_total[11m]) > 0
            )
          )

      - record: switch:ib_linkmon_hosts_struck:count
        expr: count by (job, peer, peer_guid) (group without (device, port) (port:ib_linkmon_struck:info))

      - record: port:ib_linkmon_planned:info
        expr: >
          ib_linkmon_maintenance{device!=""} == 1
          or ib_linkmon_losses_total and on (job, instance) ib_linkmon_maintenance{device=""} == 1

      # It lingers until a link that did not come back has an alert of its own.
      - alert: RdmaFabricEvent
        expr: max_over_time(switch:ib_linkmon_hosts_struck:count[4m]) >= 3
        labels:
          severity: critical
        annotations:
          summary: "{{ $value }} hosts lost their RDMA links{{ with $labels.peer_guid }} to {{ $labels.peer }} ({{ . }}){{ end }} together"
          description: Look at the switches and the subnet manager before any one host.

      - alert: RdmaLinkFinding
        expr: >
          ib_linkmon_finding{severity!="info"}
          unless (
            ib_linkmon_finding{code=~"link_down|dropped|flapping|no_subnet_manager"}
            and on (job, instance, device, port) port:ib_linkmon_struck:info
          )
          unless on (job, instance, device, port) port:ib_linkmon_planned:info
          unless on (job, instance) ib_linkmon_maintenance{device=""} == 1
        for: 1m
        annotations:
          summary: "{{ $labels.instance }} {{ or $labels.entry (print $labels.device \"/\" $labels.port) }}: {{ $labels.code }}"
          description: Run ib-linkmon on the host for what was seen and what to check.

      # The lower quartile, so that a fleet of two speeds in earnest raises nothing.
      - alert: RdmaPortSlowerThanSisters
        expr: >
          ib_linkmon_rate_bytes_per_second
          < on (job, device, port) group_left () (
            quantile by (job, device, port) (0.25, ib_linkmon_rate_bytes_per_second)
            and count by (job, device, port) (ib_linkmon_rate_bytes_per_second) >= 3
          )
          and on (job, instance, device, port) ib_linkmon_port_info{virtual="no"}
          unless on (job, instance, device, port) port:ib_linkmon_planned:info
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} {{ $labels.device }}/{{ $labels.port }} is slower than on its sister nodes"
          description: Check its width and speed with ib-linkmon, then the cable and the switch port.

      - record: port:ib_linkmon_mtu_bytes:median
        expr: quantile by (job, device, port) (0.5, ib_linkmon_mtu_bytes)

      - alert: RdmaMtuDiffersFromSisters
        expr: >
          ib_linkmon_mtu_bytes != on (job, device, port) group_left () port:ib_linkmon_mtu_bytes:median
          and on (job, device, port) (
            count by (job, device, port) (
              ib_linkmon_mtu_bytes == on (job, device, port) group_left () port:ib_linkmon_mtu_bytes:median
            ) > count by (job, device, port) (ib_linkmon_mtu_bytes) / 2
          )
          unless on (job, instance, device, port) port:ib_linkmon_planned:info
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} {{ $labels.device }}/{{ $labels.port }} has an MTU of {{ $value }}, unlike its sister nodes"
          description: Run ib-linkmon history on the host for when it changed.

      - alert: RdmaNoActivePort
        expr: ib_linkmon_health == 3 unless on (job, instance) ib_linkmon_maintenance == 1
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has no ACTIVE RDMA port"
          description: Run ib-linkmon on the host.

      - alert: RdmaRecorderAbsent
        expr: >
          ib_linkmon_up == 0
          or time() - node_textfile_mtime_seconds{file=~"(.*/)?ib_linkmon.prom"} > 300
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} is not recording or not publishing its RDMA links"
          description: Check dkms status and ib-linkmon.service.
