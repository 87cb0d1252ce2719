schedulerConfig: scheduler.config.yaml
