package translate

import (
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/object/unserved"
	"github.com/refgate/refgate/internal/store"
)

// reportUnserved tells the owners of objects that KIC would have served that nothing comes of them.
func (t *translator) reportUnserved() {
	reportAll[*unserved.KongConsumerGroup](t, "consumer groups need Kong Enterprise, so its plugins apply to nobody")
	reportAll[*unserved.KongCustomEntity](t, "the entity is not in Kong")
	reportAll[*unserved.KongLicense](t, "the licence is not sent to Kong")
	reportAll[*unserved.KongServiceFacade](t, "name the Service itself as the backend")
}

func reportAll[T object.Object](t *translator, consequence string) {
	for _, obj := range store.All[T](t.Snapshot) {
		t.report(obj, "Refgate does not serve the kind %s: %s", object.KindFor[T](), consequence)
	}
}
