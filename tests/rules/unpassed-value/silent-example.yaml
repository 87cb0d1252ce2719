# schedlint lint chart, with this as its template
# The chart's values.yaml offers `tolerations`.
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  template:
    spec:
      restartPolicy: Never
      {{- with .Values.tolerations }}
      tolerations: {{ toJson . }}
      {{- end }}
      containers:
        - name: migrate
          image: example.com/migrate:1
