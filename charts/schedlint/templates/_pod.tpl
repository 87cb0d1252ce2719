{{- /* What the replicas and the test's pod have in common. */ -}}
{{- define "schedlint.podSettings" -}}
automountServiceAccountToken: true
{{- with .Values.imagePullSecrets }}
imagePullSecrets:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- with .Values.nodeSelector }}
nodeSelector:
  {{- toYaml . | nindent 2 }}
{{- end }}
securityContext:
  {{- toYaml .Values.podSecurityContext | nindent 2 }}
{{- end -}}

{{- define "schedlint.containerSettings" -}}
image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
resources:
  {{- toYaml .Values.resources | nindent 2 }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
{{- end -}}

{{- /* The user's, and one for each taint of a lost node that those leave out. Kubernetes would add these with 300 s. */ -}}
{{- define "schedlint.tolerations" -}}
{{- $all := .Values.tolerations | default list -}}
{{- range $key := list "node.kubernetes.io/not-ready" "node.kubernetes.io/unreachable" -}}
{{- $covered := false -}}
{{- range $.Values.tolerations -}}
{{- $covered = or $covered (and (eq (.key | default $key) $key) (eq (.effect | default "NoExecute") "NoExecute")) -}}
{{- end -}}
{{- if not $covered -}}
{{- $seconds := include "schedlint.lostNodeSeconds" $ | int -}}
{{- $all = append $all (dict "key" $key "operator" "Exists" "effect" "NoExecute" "tolerationSeconds" $seconds) -}}
{{- end -}}
{{- end -}}
{{- toYaml $all -}}
{{- end -}}

{{- /* Only one revision counts. Otherwise a rollout would spread around pods that are about to go. */ -}}
{{- define "schedlint.peers" -}}
labelSelector:
  matchLabels:
    {{- include "schedlint.selector" . | nindent 4 }}
matchLabelKeys: [pod-template-hash]
{{- end -}}

{{- define "schedlint.spread" -}}
{{- $byHost := dict "maxSkew" 1 "topologyKey" "kubernetes.io/hostname" "whenUnsatisfiable" "ScheduleAnyway" -}}
{{- $all := .Values.topologySpreadConstraints | default (list $byHost) | deepCopy -}}
{{- range $all -}}
{{- if not (hasKey . "labelSelector") -}}
{{- $_ := merge . (include "schedlint.peers" $ | fromYaml) -}}
{{- end -}}
{{- end -}}
{{- toYaml $all -}}
{{- end -}}

{{- /* Terms are alternatives, so each of the user's has to keep off Windows. */ -}}
{{- define "schedlint.nodeAffinity" -}}
{{- $affinity := (.Values.affinity).nodeAffinity | default dict | deepCopy -}}
{{- $terms := ($affinity.requiredDuringSchedulingIgnoredDuringExecution).nodeSelectorTerms | default (list dict) -}}
{{- $notWindows := dict "key" "kubernetes.io/os" "operator" "NotIn" "values" (list "windows") -}}
{{- range $terms -}}
{{- $_ := set . "matchExpressions" (append (.matchExpressions | default list) $notWindows) -}}
{{- end -}}
{{- set $affinity "requiredDuringSchedulingIgnoredDuringExecution" (dict "nodeSelectorTerms" $terms) | toYaml -}}
{{- end -}}

{{- /*
Zones are kept apart here, and not by a second spread constraint: the scheduler scores no soft constraint on
a node that lacks the key of any, so on nodes without zones that would switch off the spread by host.
*/ -}}
{{- define "schedlint.affinity" -}}
{{- $affinity := .Values.affinity | default dict | deepCopy -}}
{{- if not (hasKey $affinity "podAntiAffinity") -}}
{{- $term := set (include "schedlint.peers" . | fromYaml) "topologyKey" "topology.kubernetes.io/zone" -}}
{{- if semverCompare "<1.29.0-0" .Capabilities.KubeVersion.Version -}}
{{- $_ := unset $term "matchLabelKeys" -}}
{{- end -}}
{{- $preferred := list (dict "weight" 100 "podAffinityTerm" $term) -}}
{{- $_ := set $affinity "podAntiAffinity" (dict "preferredDuringSchedulingIgnoredDuringExecution" $preferred) -}}
{{- end -}}
{{- set $affinity "nodeAffinity" (include "schedlint.nodeAffinity" . | fromYaml) | toYaml -}}
{{- end -}}
