package model_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/model"
)

func TestAWholeRouteAnswersForItsPartsAndNotForItsCopies(t *testing.T) {
	for _, route := range []string{"shop.web.80", "shop.web.80~2"} {
		assert.Equal(t, route, model.AnswerableRoute(route))
		assert.Equal(t, route, model.AnswerableRoute(model.PartName(route, "/api")))
		assert.NotEqual(t, route, model.AnswerableRoute(model.CopyName(route, "/api")))
	}
}
