# hack/cluster-images.sh compiles the program, and puts it into the context.
FROM scratch
COPY workload /workload
USER 65532:65532
ENTRYPOINT ["/workload"]
