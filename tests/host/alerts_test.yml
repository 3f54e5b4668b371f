# SPDX-License-Identifier: GPL-2.0
rule_files: [../../packaging/monitoring/alerts.yml]
tests:
  - name: a finding alerts with its own severity, and info never does
    interval: 1m
    input_series:
      - {series: 'ib_linkmon_finding{job="a",instance="n1",device="d",port="1",code="degraded",severity="warning"}', values: 1+0x5}
      - {series: 'ib_linkmon_finding{job="a",instance="n1",device="d",port="2",code="unused",severity="info"}', values: 1+0x5}
      - {series: 'ib_linkmon_finding{job="a",instance="n2",entry="d*+8",code="missing",severity="critical"}', values: 1+0x5}
    alert_rule_test:
      - eval_time: 2m
        alertname: RdmaLinkFinding
        exp_alerts:
          - exp_labels: {job: a, instance: n1, device: d, port: "1", code: degraded, severity: warning}
            exp_annotations:
              summary: "n1 d/1: degraded"
              description: &run Run ib-linkmon on the host for what was seen and what to check.
          - exp_labels: {job: a, instance: n2, entry: d*+8, code: missing, severity: critical}
            exp_annotations: {summary: "n2 d*+8: missing", description: *run}

  - name: many drops fold into one alert, and a link that stays down comes back out
    interval: 1m
    input_series:
      - {series: 'ib_linkmon_losses_total{job="a",instance="n1"}', values: &drop 0 0 1+0x30}
      - {series: 'ib_linkmon_losses_total{job="a",instance="n2"}', values: *drop}
      - {series: 'ib_linkmon_losses_total{job="a",instance="n3"}', values: *drop}
      - {series: 'ib_linkmon_losses_total{job="a",instance="n4"}', values: *drop}
      - {series: 'ib_linkmon_losses_total{job="a",instance="n5"}', values: *drop}
      - {series: 'ib_linkmon_losses_total{job="b",instance="m1"}', values: *drop}
      - {series: 'ib_linkmon_finding{job="a",instance="n1",code="link_down",severity="critical"}', values: _ _ 1+0x30}
    promql_expr_test:
      - expr: count by (alertname, job) (ALERTS{alertstate="firing"})
        eval_time: 4m
        exp_samples: [{labels: '{alertname="RdmaFabricEvent",job="a"}', value: 1}]
      - expr: count by (alertname, job) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{alertname="RdmaLinkFinding",job="a"}', value: 1}]

  - name: one slow port among its sisters, but not an even split or a pair
    interval: 1m
    input_series:
      - {series: 'ib_linkmon_rate_bytes_per_second{job="a",instance="n1",device="d",port="1"}', values: 1+0x15}
      - {series: 'ib_linkmon_rate_bytes_per_second{job="a",instance="n2",device="d",port="1"}', values: 2+0x15}
      - {series: 'ib_linkmon_rate_bytes_per_second{job="a",instance="n3",device="d",port="1"}', values: 2+0x15}
      - {series: 'ib_linkmon_rate_bytes_per_second{job="a",instance="n1",device="d",port="2"}', values: 1+0x15}
      - {series: 'ib_linkmon_rate_bytes_per_second{job="a",instance="n2",device="d",port="2"}', values: 1+0x15}
      - {series: 'ib_linkmon_rate_bytes_per_second{job="a",instance="n3",device="d",port="2"}', values: 2+0x15}
      - {series: 'ib_linkmon_rate_bytes_per_second{job="a",instance="n4",device="d",port="2"}', values: 2+0x15}
      - {series: 'ib_linkmon_rate_bytes_per_second{job="a",instance="n1",device="d",port="3"}', values: 1+0x15}
      - {series: 'ib_linkmon_rate_bytes_per_second{job="a",instance="n2",device="d",port="3"}', values: 2+0x15}
      - {series: 'ib_linkmon_port_info{job="a",instance="n1",device="d",port="1",virtual="no"}', values: 1+0x15}
      - {series: 'ib_linkmon_port_info{job="a",instance="n1",device="d",port="2",virtual="no"}', values: 1+0x15}
      - {series: 'ib_linkmon_port_info{job="a",instance="n1",device="d",port="3",virtual="no"}', values: 1+0x15}
    promql_expr_test:
      - expr: count by (alertname, instance, port) (ALERTS{alertstate="firing"})
        eval_time: 11m
        exp_samples: [{labels: '{alertname="RdmaPortSlowerThanSisters",instance="n1",port="1"}', value: 1}]

  - name: one MTU among its sisters, but not an even split
    interval: 1m
    input_series:
      - {series: 'ib_linkmon_mtu_bytes{job="a",instance="n1",device="d",port="1"}', values: 1500+0x15}
      - {series: 'ib_linkmon_mtu_bytes{job="a",instance="n2",device="d",port="1"}', values: 9000+0x15}
      - {series: 'ib_linkmon_mtu_bytes{job="a",instance="n3",device="d",port="1"}', values: 9000+0x15}
      - {series: 'ib_linkmon_mtu_bytes{job="a",instance="n1",device="d",port="2"}', values: 1500+0x15}
      - {series: 'ib_linkmon_mtu_bytes{job="a",instance="n2",device="d",port="2"}', values: 9000+0x15}
    promql_expr_test:
      - expr: count by (alertname, instance, port) (ALERTS{alertstate="firing"})
        eval_time: 11m
        exp_samples: [{labels: '{alertname="RdmaMtuDiffersFromSisters",instance="n1",port="1"}', value: 1}]

  - name: maintenance mutes its own ports
    interval: 1m
    input_series:
      - {series: 'ib_linkmon_maintenance{job="a",instance="n1"}', values: 1+0x5}
      - {series: 'ib_linkmon_maintenance{job="a",instance="n2"}', values: 0+0x5}
      - {series: 'ib_linkmon_maintenance{job="a",instance="n2",device="d",port="1"}', values: 1+0x5}
      - {series: 'ib_linkmon_finding{job="a",instance="n1",device="d",port="1",code="link_down",severity="critical"}', values: 1+0x5}
      - {series: 'ib_linkmon_finding{job="a",instance="n2",device="d",port="1",code="link_down",severity="critical"}', values: 1+0x5}
      - {series: 'ib_linkmon_finding{job="a",instance="n2",device="d",port="2",code="link_down",severity="critical"}', values: 1+0x5}
    promql_expr_test:
      - expr: count by (instance, port) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples: [{labels: '{instance="n2",port="2"}', value: 1}]

  - name: silence is noticed
    interval: 1m
    input_series:
      - {series: 'ib_linkmon_up{instance="absent"}', values: 0+0x40}
      - {series: 'ib_linkmon_up{instance="fine"}', values: 1+0x40}
      - {series: 'node_textfile_mtime_seconds{instance="fine",file="/x/ib_linkmon.prom"}', values: 0+60x40}
      - {series: 'node_textfile_mtime_seconds{instance="stale",file="/x/ib_linkmon.prom"}', values: 0+0x40}
      - {series: 'ib_linkmon_health{instance="unlinked"}', values: 3+0x40}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 35m
        exp_samples:
          - {labels: '{alertname="RdmaRecorderAbsent",instance="absent"}', value: 1}
          - {labels: '{alertname="RdmaRecorderAbsent",instance="stale"}', value: 1}
          - {labels: '{alertname="RdmaNoActivePort",instance="unlinked"}', value: 1}
