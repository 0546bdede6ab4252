package signature_test

import (
	"log"
	"net/http"
	"os"

	"github.com/fanlane/fanlane/pkg/signature"
)

func ExampleVerifier_Middleware() {
	verifier, err := signature.NewVerifier(signature.Config{Keys: []string{os.Getenv("WEBHOOK_SECRET")}})
	if err != nil {
		log.Fatal(err)
	}
	http.Handle("POST /webhooks", verifier.Middleware(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		// The request is authentic here, and its body is unread.
		w.WriteHeader(http.StatusNoContent)
	})))
}
