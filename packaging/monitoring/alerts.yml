# SPDX-License-Identifier: GPL-2.0
# Prometheus rules. Hosts of one "job" are taken to be sisters on one fabric.
groups:
  - name: ib_linkmon
    rules:
      - record: job:ib_linkmon_hosts_dropping:count
        expr: count by (job) (count by (job, instance) (increase(ib_linkmon_losses_total[5m]) > 0))

      - alert: RdmaFabricEvent
        expr: job:ib_linkmon_hosts_dropping:count >= 5
        labels:
          severity: critical
        annotations:
          summary: "{{ $value }} hosts lost RDMA links within 5 minutes"
          description: Look at the switches and the subnet manager before any one host.

      # What a fabric event explains is held back for 10 minutes after it; the rest never is.
      - alert: RdmaLinkFinding
        expr: >
          ib_linkmon_finding{severity!="info"}
          unless (
            ib_linkmon_finding{code=~"link_down|dropped|flapping|no_subnet_manager"}
            and on (job) max_over_time(job:ib_linkmon_hosts_dropping:count[10m]) >= 5
          )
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
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} {{ $labels.device }}/{{ $labels.port }} is slower than on its sister nodes"
          description: Check its width and speed with ib-linkmon, then the cable and the switch port.

      - alert: RdmaNoActivePort
        expr: ib_linkmon_health == 3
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
          description: Check dkms status, ib-linkmon.service and ib-linkmon-metrics.timer.
